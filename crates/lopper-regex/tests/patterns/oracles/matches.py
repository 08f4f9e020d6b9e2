"""For each case on standard input: the bytes of each group of each match, or null for a fault."""

import json
import re
import sys
import warnings

warnings.simplefilter("ignore")
for line in sys.stdin:
    pattern, _, text = (bytes.fromhex(field).decode() for field in line.strip().split(","))
    try:
        found = list(re.finditer(pattern, text))
    except re.error:
        print("null")
        continue
    offsets = [len(text[:at].encode()) for at in range(len(text) + 1)]
    spans = [[[offsets[a], offsets[b]] if a >= 0 else None for a, b in it.regs] for it in found]
    print(json.dumps(spans))
