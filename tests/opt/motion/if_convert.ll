; opt: --passes common-code,if-convert
define void @same_store(ptr %p, ptr %q, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = load i32, ptr %q, !noundef !0
  %up = add nsw i32 %a, 1
  store i32 %up, ptr %p
  br label %join
right:
  %b = load i32, ptr %q
  store i32 %b, ptr %p
  br label %join
join:
  ret void
}

; The load may trap, and so may the division.
define i32 @not_speculable(ptr %p, i32 %d, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = load i32, ptr %p
  br label %join
right:
  %b = udiv i32 1, %d
  br label %join
join:
  %v = phi i32 [ %a, %left ], [ %b, %right ]
  ret i32 %v
}

!0 = !{}
