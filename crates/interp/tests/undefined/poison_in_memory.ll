define i32 @main(i32 %n) {
  %cell = alloca i32
  %sum = add nsw i32 2147483646, %n ; note
  store i32 %sum, ptr %cell
  %again = load i8, ptr %cell, !noundef !{} ; stops: a `noundef` value is poison
  ret i32 0
}
