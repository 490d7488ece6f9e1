define i32 @main(i32 %n) {
  %dividend = sub i32 -2147483646, %n
  %quotient = sdiv i32 %dividend, -1 ; stops: least integer by -1
  ret i32 0
}
