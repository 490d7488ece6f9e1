; opt: --passes unroll
define i32 @over_an_array(ptr %array) {
entry:
  %end = getelementptr inbounds i8, ptr %array, i64 12
  br label %loop
loop:
  %p = phi ptr [ %array, %entry ], [ %next, %latch ]
  %v = load i32, ptr %p
  %found = icmp slt i32 %v, 0
  br i1 %found, label %done, label %latch
latch:
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %last = icmp eq ptr %next, %end
  br i1 %last, label %done, label %loop
done:
  ret i32 %v
}
