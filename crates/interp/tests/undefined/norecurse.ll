define void @once(i1 %again) norecurse {
  br i1 %again, label %recurse, label %done
recurse:
  call void @once(i1 false) ; stops: `norecurse`
  ret void
done:
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call void @once(i1 %bad)
  ret i32 0
}
