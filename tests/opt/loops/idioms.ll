; opt: --passes idioms,dead-loops,dce
define ptr @fill(ptr %start, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  store i32 -1, ptr %p
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret ptr %next
}

define void @copy(ptr noalias %to, ptr %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i16, ptr %from, i64 %i
  %v = load i16, ptr %source
  %target = getelementptr i16, ptr %to, i64 %i
  store i16 %v, ptr %target
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An overlapping copy repeats a pattern, which no library function does.
define void @overlapping(ptr %to, ptr %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i8, ptr %from, i64 %i
  %v = load i8, ptr %source
  %target = getelementptr i8, ptr %to, i64 %i
  store i8 %v, ptr %target
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; It never ends if the limit is odd.
define void @endless(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
