define void @use(i1 %value) {
  ret void
}

define i32 @main(i32 %n) {
  %less = sub i32 1, %n
  %small = icmp samesign ult i32 %less, 5 ; note
  call void @use(i1 noundef %small) ; stops: a `noundef` value is poison
  ret i32 0
}
