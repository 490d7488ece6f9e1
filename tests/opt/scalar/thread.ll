; opt: --passes thread,cleanup,simplify,dce

declare void @use(i32)
declare i1 @condition()

define i32 @a_tag_decides_the_next_branch(i1 %c, i32 %x) {
entry:
  br i1 %c, label %some, label %none
some:
  call void @use(i32 1)
  br label %join
none:
  br label %join
join:
  %tag = phi i32 [ 1, %some ], [ 0, %none ]
  %payload = phi i32 [ %x, %some ], [ undef, %none ]
  %doubled = shl i32 %payload, 1
  %is_some = icmp eq i32 %tag, 1
  br i1 %is_some, label %take, label %skip
take:
  ret i32 %doubled
skip:
  ret i32 -1
}

define void @a_header_is_not_copied() {
entry:
  br label %loop
loop:
  %go = phi i1 [ true, %entry ], [ %again, %body ]
  br i1 %go, label %body, label %done
body:
  %again = call i1 @condition()
  br label %loop
done:
  ret void
}
