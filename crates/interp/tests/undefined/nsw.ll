define i32 @main(i32 %n) {
  %sum = add nsw i32 2147483646, %n ; note
  %negative = icmp slt i32 %sum, 0
  br i1 %negative, label %done, label %done ; stops: the condition of a branch is poison
done:
  ret i32 0
}
