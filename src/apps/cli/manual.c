// A build tool that prints the command reference of the man page, or a shell's completions.
#include "apps/cli/command.h"
#include "apps/cli/help.h"

#include <stdio.h>
#include <string.h>

// Prints `text` with a backslash before each character that is in `special`.
static void print_escaped(const char *text, const char *special)
{
    for (; *text; text++)
        printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void print_man_options(const option *options)
{
    for (const option *opt = options; opt && opt->name; opt++) {
        printf(".TP\n");
        if (opt->short_name)
            printf("\\fB\\-%c\\fR, ", opt->short_name);
        printf("\\fB\\-\\-");
        print_escaped(opt->name, "-");
        printf("\\fR \\fI%s\\fR\n\\&", opt->value_name ? opt->value_name : "");
        print_escaped(opt->help, "-\\");
        putchar('\n');
    }
}

static void print_man_sections(void)
{
    puts(".SH COMMANDS");
    for (const command *const *cmd = commands; *cmd; cmd++) {
        printf(".SS \"%s %s\"\n", (*cmd)->name, (*cmd)->operands ? (*cmd)->operands : "");
        print_escaped((*cmd)->summary, "-\\");
        puts((*cmd)->reads_grids ? ".\nAlso takes the reading options." : ".");
        print_man_options((*cmd)->options);
        puts(".PP\n.EX");
        print_escaped((*cmd)->example, "-\\");
        puts("\n.EE");
    }
    puts(".SH READING OPTIONS");
    print_man_options(reading_options);
    puts(".PP");
    print_rule_names();
}

static void print_bash_completion(void)
{
    printf("_ninesight()\n{\n    local word=${COMP_WORDS[COMP_CWORD]} choices\n"
           "    if ((COMP_CWORD == 1)); then\n        choices='--help --version");
    for (const command *const *cmd = commands; *cmd; cmd++)
        printf(" %s", (*cmd)->name);
    printf("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in\n");
    for (const command *const *cmd = commands; *cmd; cmd++) {
        printf("        %s) choices='--help", (*cmd)->name);
        for (int i = 0; command_get_option(*cmd, i); i++)
            printf(" --%s", command_get_option(*cmd, i)->name);
        puts("' ;;");
    }
    puts(
        "        esac\n    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
        "}\ncomplete -o default -F _ninesight ninesight");
}

static void print_zsh_option(const option *opt)
{
    if (opt->short_name)
        printf(" \\\n        '*'{-%c,--%s}\"[", opt->short_name, opt->name);
    else
        printf(" \\\n        \"*--%s[", opt->name);
    print_escaped(opt->help, "[]\"$`\\");
    putchar(']');
    if (opt->value_name) {
        bool is_path = strstr(opt->value_name, "FILE") || strstr(opt->value_name, "DIR");
        printf(":%s:%s", opt->value_name, is_path ? "_files" : " ");
    }
    putchar('"');
}

static void print_zsh_completion(void)
{
    puts("#compdef ninesight\n\nif ((CURRENT == 2)); then\n    local -a choices=(");
    for (const command *const *cmd = commands; *cmd; cmd++) {
        printf("        \"%s:", (*cmd)->name);
        print_escaped((*cmd)->summary, "\"$`\\");
        puts("\"");
    }
    puts("    )\n    _describe command choices\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const command *const *cmd = commands; *cmd; cmd++) {
        printf("%s)\n    _arguments '--help[show the options]'%s", (*cmd)->name,
               (*cmd)->operands ? " '*:input:_files'" : "");
        for (int i = 0; command_get_option(*cmd, i); i++)
            print_zsh_option(command_get_option(*cmd, i));
        puts(" ;;");
    }
    puts("esac");
}

int main(int argc, char **argv)
{
    const char *target = argc == 2 ? argv[1] : "";
    if (!strcmp(target, "man"))
        print_man_sections();
    else if (!strcmp(target, "bash"))
        print_bash_completion();
    else if (!strcmp(target, "zsh"))
        print_zsh_completion();
    else
        return EXIT_USAGE;
    return fflush(stdout) == 0 ? EXIT_OK : EXIT_IO_ERROR;
}
