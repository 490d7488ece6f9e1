define void @take(float noundef nofpclass(nan pzero) %x) {
  ret void
}

define i32 @main(i32 %n) {
  %less = sub i32 2, %n
  %x = sitofp i32 %less to float
  call void @take(float %x) ; stops: breaks its `nofpclass`
  ret i32 0
}
