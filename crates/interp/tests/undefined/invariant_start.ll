@cell = global i32 1

define i32 @main(i32 %n) {
  %region = call ptr @llvm.invariant.start.p0(i64 4, ptr @cell) ; note
  store i32 %n, ptr @cell ; stops: changes memory under `llvm.invariant.start`
  call void @llvm.invariant.end.p0(ptr %region, i64 4, ptr @cell)
  store i32 7, ptr @cell
  ret i32 0
}
