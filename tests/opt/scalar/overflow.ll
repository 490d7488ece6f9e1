; opt: --passes simplify
; A constant that overflows is poison, which may be any number. It becomes the one that -O0 computes.
define i32 @square() {
  %square = mul nsw i32 47267, 47267
  ret i32 %square
}
