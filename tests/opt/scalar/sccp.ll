; opt: --passes sccp,cleanup

declare i1 @condition()

define i32 @a_flag_that_is_set_only_if_it_is_set() {
entry:
  br label %loop
loop:
  %flag = phi i32 [ 0, %entry ], [ %next, %latch ]
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %change, label %latch
change:
  br label %latch
latch:
  %next = phi i32 [ 5, %change ], [ %flag, %loop ]
  %again = call i1 @condition()
  br i1 %again, label %loop, label %done
done:
  ret i32 %next
}
