define void @clear(ptr readonly %kept, ptr %other, i1 %bad) { ; note
  %pointer = select i1 %bad, ptr %kept, ptr %other
  store i8 0, ptr %pointer ; stops: write through a `readonly` parameter
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i8
  call void @clear(ptr %cell, ptr %cell, i1 %bad)
  ret i32 0
}
