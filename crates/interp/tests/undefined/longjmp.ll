@buffer = global [32 x i64] zeroinitializer

declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)

define void @save() {
  call i32 @_setjmp(ptr @buffer)
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %again = call i32 @_setjmp(ptr @buffer)
  switch i32 %again, label %done [i32 0, label %first]
first:
  br i1 %bad, label %save, label %jump
save:
  call void @save()
  br label %jump
jump:
  call void @longjmp(ptr @buffer, i32 1) ; stops: `longjmp` to a call that has ended
  unreachable
done:
  ret i32 0
}
