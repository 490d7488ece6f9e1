define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i32
  %pointer = select i1 %bad, ptr null, ptr %cell
  %value = load i32, ptr %pointer ; stops: read through a null pointer
  ret i32 0
}
