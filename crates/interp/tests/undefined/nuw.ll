define i32 @main(i32 %n) {
  %difference = sub nuw i32 1, %n ; note
  switch i32 %difference, label %done [] ; stops: the value of a `switch` is poison
done:
  ret i32 0
}
