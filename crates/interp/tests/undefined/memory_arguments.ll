@cell = global i8 0

define void @clear(ptr %argument, i1 %bad) memory(argmem: write) { ; note
  %local = alloca i8
  store i8 0, ptr %local
  %pointer = select i1 %bad, ptr @cell, ptr %argument
  store i8 0, ptr %pointer ; stops: write that a `memory` attribute rules out
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call void @clear(ptr @cell, i1 %bad)
  ret i32 0
}
