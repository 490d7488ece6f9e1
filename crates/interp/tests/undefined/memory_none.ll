@fixed = constant i8 0
@cell = global i8 0

define i8 @get(i1 %bad) {
  %pointer = select i1 %bad, ptr @cell, ptr @fixed
  %value = load i8, ptr %pointer ; stops: read that a `memory` attribute rules out
  ret i8 %value
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call i8 @get(i1 %bad) memory(none) ; note
  ret i32 0
}
