define i32 @main(i32 %n) {
  %array = alloca [2 x i32] ; note
  %element = getelementptr i32, ptr %array, i32 %n
  store i32 0, ptr %element ; stops: write outside the bounds
  ret i32 0
}
