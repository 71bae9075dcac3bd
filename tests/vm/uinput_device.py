"""Runs in the guest: makes a mouse, a pen or a barcode reader, and feeds it the events written to a FIFO."""

import fcntl
import os
import struct
import sys

EVENT_TYPES, KEYS, RELATIVE_AXES, ABSOLUTE_AXES, PROPERTIES = 100, 101, 102, 103, 110
KINDS: dict[str, dict[int, list[int]]] = {
    "mouse": {EVENT_TYPES: [1, 2], KEYS: [0x110, 0x111], RELATIVE_AXES: [0, 1]},
    "pen": {EVENT_TYPES: [1, 3], KEYS: [0x140, 0x14A, 0x14B], ABSOLUTE_AXES: [0, 1], PROPERTIES: [1]},
    "reader": {EVENT_TYPES: [1], KEYS: list(range(1, 58))},
    "button": {EVENT_TYPES: [1], KEYS: [116]},
}
UI_DEV_SETUP, UI_ABS_SETUP, UI_DEV_CREATE = 0x405C5503, 0x401C5504, 0x5501

kind = sys.argv[1]
device = os.open("/dev/uinput", os.O_WRONLY)
for request, codes in KINDS[kind].items():
    for code in codes:
        fcntl.ioctl(device, 0x40045500 + request, code)
for axis in KINDS[kind].get(ABSOLUTE_AXES, []):
    fcntl.ioctl(device, UI_ABS_SETUP, struct.pack("H2x6i", axis, 0, 0, 9999, 0, 0, 50))
fcntl.ioctl(device, UI_DEV_SETUP, struct.pack("4H80sI", 6, 0, 0, 1, f"Test {kind}".encode(), 0))
fcntl.ioctl(device, UI_DEV_CREATE)
os.mkfifo(f"/run/vm/{kind}")
with open(os.open(f"/run/vm/{kind}", os.O_RDWR)) as events:
    for line in events:
        os.write(device, struct.pack("16x2Hi", *map(int, line.split(","))))
