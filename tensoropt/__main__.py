from tensoropt.cli import opt

opt()
