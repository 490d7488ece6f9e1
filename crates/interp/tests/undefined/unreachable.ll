define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  br i1 %bad, label %never, label %done
never:
  unreachable ; stops: `unreachable` is reached
done:
  ret i32 0
}
