; opt: --passes unswitch
declare i1 @step(i32)

; The call still comes before the exit, and the condition is frozen since the call may not return.
define i32 @exit(i1 %bad) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = call i1 @step(i32 %i)
  br i1 %bad, label %done, label %latch
latch:
  %next = add i32 %i, 1
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}

define i32 @two_versions(i1 %double, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  br i1 %double, label %twice, label %latch
twice:
  br label %latch
latch:
  %step = phi i32 [ %i, %twice ], [ 1, %loop ]
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
