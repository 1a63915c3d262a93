config.name = 'S'
config.suffixes = ['.cpp']
