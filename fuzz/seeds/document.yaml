a: &x [1, 0x1f, .5, "s", ~]
b: {<<: {c: !!str 1}, d: *x}
---
- |
  text
