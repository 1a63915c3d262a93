# -*- Python -*-
# OpenCL kernels that check themselves; ../run-lane runs them.
import os

import lit.formats

config.name = "OpenCL"
config.suffixes = [".cl"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["work"]
config.available_features.update(lit_config.params["features"].split())
config.substitutions.append(("%run", lit_config.params["host"]))
for name in "OCL_ICD_VENDORS", "RUSTICL_ENABLE", "POCL_EXTRA_BUILD_FLAGS", "XDG_CACHE_HOME":
    if name in os.environ:
        config.environment[name] = os.environ[name]
