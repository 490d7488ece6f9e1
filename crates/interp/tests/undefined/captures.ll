@kept = global ptr null

define void @keep(ptr captures(none) %pointer) { ; note
  store ptr %pointer, ptr @kept
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i8
  call void @keep(ptr %cell)
  %kept = load ptr, ptr @kept
  %pointer = select i1 %bad, ptr %kept, ptr %cell
  store i8 0, ptr %pointer ; stops: `captures`
  ret i32 0
}
