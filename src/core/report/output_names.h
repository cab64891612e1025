// The names of the output files to which the report refers.
#ifndef NINE_REPORT_OUTPUT_NAMES_H
#define NINE_REPORT_OUTPUT_NAMES_H

#define FINDINGS_FILE "findings.jsonl"
#define TABLE_FILE "results.csv"
#define PUZZLES_FILE "puzzles.sdm"
#define REPORT_FILE "report.html"
#define MARKS_FILE "marks.csv"
#define CORRECTIONS_FILE "corrections.txt"
#define SOLVED_DIRECTORY "solved"
#define MARKED_DIRECTORY "marked"

#endif
