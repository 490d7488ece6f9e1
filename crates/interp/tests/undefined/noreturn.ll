declare void @exit(i32)

define void @end(i1 %bad) noreturn {
  br i1 %bad, label %done, label %exit
exit:
  call void @exit(i32 0)
  unreachable
done:
  ret void ; stops: return from a `noreturn` call
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call void @end(i1 %bad)
  ret i32 0
}
