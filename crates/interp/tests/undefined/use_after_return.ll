define ptr @leak(i1 %own, ptr %other) {
  %local = alloca i32
  %pointer = select i1 %own, ptr %local, ptr %other
  ret ptr %pointer
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i32
  %pointer = call ptr @leak(i1 %bad, ptr %cell)
  store i32 0, ptr %pointer ; stops: lifetime has ended
  ret i32 0
}
