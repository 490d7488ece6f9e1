define i32 @main(i32 %n) {
  %cell = alloca [4 x i32], align 8
  %element = getelementptr i32, ptr %cell, i32 %n
  %pair = getelementptr i32, ptr %element, i32 -1
  store i64 0, ptr %pair, align 8 ; stops: lacks its stated alignment
  ret i32 0
}
