define void @use(double %value) {
  ret void
}

define i32 @main(i32 %n) {
  %less = sub i32 1, %n
  %x = sitofp i32 %less to double
  %root = call nnan double @llvm.sqrt.f64(double %x) ; note
  call void @use(double noundef %root) ; stops: a `noundef` value is poison
  ret i32 0
}
