define i32 @main(i32 %n) {
  %divisor = sub i32 2, %n
  %quotient = udiv i32 7, %divisor ; stops: division by zero
  ret i32 0
}
