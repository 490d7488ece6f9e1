@cell = global i8 0

define void @clear(ptr %pointer) {
  store i8 0, ptr %pointer ; stops: during a `tail` call
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %local = alloca i8
  %pointer = select i1 %bad, ptr %local, ptr @cell
  tail call void @clear(ptr %pointer)
  ret i32 0
}
