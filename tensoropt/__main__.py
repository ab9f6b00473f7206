from tensoropt.cli.opt import main

main()
