import ninesight

[puzzle] = ninesight.solve("photo.jpg")
print(puzzle.solution if puzzle.sure else f"look at {puzzle.doubtful}")

[puzzle] = ninesight.hint(puzzle.rows("givens"))
print(puzzle.steps[0].text)

with open("solved.jpg", "wb") as file:
    file.write(ninesight.draw("photo.jpg"))
