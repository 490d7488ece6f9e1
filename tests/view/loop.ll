; view: --function sum
declare void @check(i32) memory(inaccessiblemem: readwrite)

define i32 @sum(ptr %early, ptr %late, i32 %n) {
entry:
  %slot = alloca i32
  store i32 %n, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = load i32, ptr %early
  call void @check(i32 %i)
  %bias = load i32, ptr %late
  %part = add i32 %step, %bias
  %next = add i32 %i, %part
  %limit = load i32, ptr %slot
  %more = icmp slt i32 %next, %limit
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
