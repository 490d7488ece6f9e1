; opt: --passes licm,unroll --remarks=licm,@wanted
declare void @use(i32)

define void @wanted(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  call void @use(i32 %v)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unwanted(ptr %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void @use(i32 %v)
  br label %loop
}
