# Nothing is compiled: %{run} plays back what story.py says a test does on a lane.
import os

import lit.formats

config.name = "Demo"
config.suffixes = [".cpp"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["work"]
config.available_features.update(lit_config.params["features"].split())
config.substitutions.append(("%{run}", "sh ../device.sh"))
