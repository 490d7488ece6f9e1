define i32 @main(i32 %n) {
  %cell = alloca i32
  store i32 %n, ptr %cell
  %value = load i32, ptr %cell, !range !{i32 0, i32 2, i32 3, i32 9}, !noundef !{} ; stops: breaks its `range`
  ret i32 0
}
