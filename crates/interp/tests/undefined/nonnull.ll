define void @take(ptr noundef nonnull %pointer) { ; note
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %pointer = select i1 %bad, ptr null, ptr @take
  call void @take(ptr %pointer) ; stops: breaks its `nonnull`
  ret i32 0
}
