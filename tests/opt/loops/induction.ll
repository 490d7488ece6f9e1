; opt: --passes induction,dce
declare void @fail() noreturn
declare void @use(i1)

; Only the first check follows from the range of the counter.
define void @bounds(i64 %n, i64 %length) {
entry:
  %fits = icmp ule i64 %n, %length
  %some = icmp ne i64 %n, 0
  %both = and i1 %fits, %some
  br i1 %both, label %before, label %done
before:
  br label %loop
loop:
  %i = phi i64 [ 0, %before ], [ %next, %loop ]
  %next = add i64 %i, 1
  %this = icmp ult i64 %i, %length
  call void @use(i1 %this)
  %following = icmp ult i64 %next, %length
  call void @use(i1 %following)
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; With no guard the limit may be zero, and then the counter takes every value.
define void @unguarded(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %inside = icmp ult i8 %i, %n
  call void @use(i1 %inside)
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The second counter may wrap, so it stays narrow.
define i32 @widened(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %j = phi i32 [ %n, %entry ], [ %wraps, %loop ]
  %previous = add nsw i32 %i, -1
  %index = sext i32 %previous to i64
  %from = getelementptr i32, ptr %p, i64 %index
  %v = load i32, ptr %from
  %other = sext i32 %j to i64
  %to = getelementptr i32, ptr %p, i64 %other
  store i32 %v, ptr %to
  %next = add nsw i32 %i, 1
  %wraps = add i32 %j, 3
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}
