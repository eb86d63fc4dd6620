# Where the detectors are known to be wrong on the corpus, which `truegate calibrate` lists.
# Each entry makes that trace's test a strict expected failure:
#
# - id: the trace's id
#   detector: a category, claim or refusal
#   kind: false_alarm or miss
#   reason: why the rules get it wrong
