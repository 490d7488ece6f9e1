declare void @exit(i32)

define void @brief(i1 %bad) willreturn { ; note
  br i1 %bad, label %exit, label %done
exit:
  call void @exit(i32 0) ; stops: exits during a `willreturn` call
  unreachable
done:
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call void @brief(i1 %bad)
  ret i32 0
}
