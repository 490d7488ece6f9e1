define i32 @same(i32 returned %n) {
  ret i32 1 ; stops: `returned`
}

define i32 @main(i32 %n) {
  call i32 @same(i32 %n)
  ret i32 0
}
