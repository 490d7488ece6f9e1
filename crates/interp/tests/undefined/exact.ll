define i32 @main(i32 %n) {
  %quotient = udiv exact i32 7, %n ; note
  %rest = urem i32 9, %quotient ; stops: division by poison
  ret i32 0
}
