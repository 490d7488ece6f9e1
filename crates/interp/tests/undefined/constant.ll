@fixed = constant i32 0 ; note
@free = global i32 0

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %pointer = select i1 %bad, ptr @fixed, ptr @free
  store i32 1, ptr %pointer ; stops: write to a constant
  ret i32 0
}
