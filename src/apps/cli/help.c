// Prints the text of --help.
#include "apps/cli/help.h"

#include "core/formats/rule_names.h"

#include <string.h>

constexpr int DESCRIPTION_COLUMN = 27;
constexpr int MAX_LIST_COLUMN = 78;

static constexpr char INPUT_DESCRIPTION[] =
    "An INPUT is an image, a PDF, TIFF or ZIP, a text file, a puzzle of 81 characters,\n"
    "an f-puzzles, SudokuPad or SudokuWiki link, or - for standard input.\n";

void print_overview(FILE *stream)
{
    fputs("ninesight reads, checks and solves Sudoku from photos, books and text.\n\n"
          "Usage: ninesight COMMAND [OPTION...] INPUT...\n\nCommands:\n",
          stream);
    for (const command *const *cmd = commands; *cmd; cmd++)
        fprintf(stream, "  %-10s%s\n", (*cmd)->name, (*cmd)->summary);
    fprintf(stream,
            "\n%s\nExample:\n  ninesight solve photo.jpg -o solved.jpg\n\n"
            "Exit status: 0 success, 1 a puzzle failed the command's test, 2 usage error,\n"
            "3 uncertain reading or no grid, 4 read or write error.\n\n"
            "Run 'ninesight COMMAND --help' for the options of a command.\n",
            INPUT_DESCRIPTION);
}

void print_rule_names(void)
{
    puts("A LIST of rules is classic, or one or more of these, separated by commas:");
    int column = 0;
    FOR_RULES (rule_flag, ~0U) {
        const char *name = get_rule_name(rule_flag);
        const bool is_wrapped = column + (int)strlen(name) > MAX_LIST_COLUMN;
        printf("%s", !column ? "" : is_wrapped ? ",\n" : ", ");
        column = (is_wrapped ? 0 : column) + printf("%s", name) + 2;
    }
    puts(".");
}

static void print_option(const option *opt)
{
    int width = opt->short_name ? printf("  -%c, ", opt->short_name) : printf("      ");
    width += printf("--%s %s", opt->name, opt->value_name ? opt->value_name : "");
    printf("%*s%s\n", width < DESCRIPTION_COLUMN ? DESCRIPTION_COLUMN - width : 1, "", opt->help);
}

void print_command_help(const command *cmd)
{
    printf("ninesight %s: %s\n\nUsage: ninesight %s [OPTION...]%s%s\n\n", cmd->name, cmd->summary,
           cmd->name, cmd->operands ? " " : "", cmd->operands ? cmd->operands : "");
    if (cmd->reads_grids)
        puts(INPUT_DESCRIPTION);
    puts("Options:");
    bool has_rules_option = false;
    const option *opt = nullptr;
    for (int i = 0; (opt = command_get_option(cmd, i)); i++) {
        print_option(opt);
        has_rules_option |= !strcmp(opt->name, "rules");
    }
    if (has_rules_option) {
        putchar('\n');
        print_rule_names();
    }
    puts(strchr(cmd->example, '\n') ? "\nExamples:" : "\nExample:");
    for (const char *line = cmd->example; *line;) {
        const int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}
