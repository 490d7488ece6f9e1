; opt: --passes dce

define i32 @unused_arithmetic_goes(i32 %x, ptr %p) {
  %dead = mul i32 %x, 3
  %deader = add i32 %dead, 1
  %kept = load volatile i32, ptr %p
  ret i32 %x
}
