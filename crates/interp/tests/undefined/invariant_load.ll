@cell = global i32 1

define i32 @main(i32 %n) {
  %value = load i32, ptr @cell, !invariant.load !{} ; note
  store i32 %n, ptr @cell ; stops: changes memory under `!invariant.load`
  ret i32 0
}
