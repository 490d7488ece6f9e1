define i32 @main(i32 %n) {
  %word = alloca i32
  %old = load i32, ptr %word
  %field = or i32 %old, 1
  %bit = and i32 %field, %n
  switch i32 %bit, label %done [] ; stops: uninitialized memory
done:
  ret i32 0
}
