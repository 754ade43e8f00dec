/* Builds a tree of names, answers one question, and frees the tree node by node. */
#include "../work.h"

typedef struct Node {
    struct Node *left, *right;
    char *name;
} Node;

static Node *build(int depth)
{
    if (!depth)
        return NULL;
    Node *node = malloc(sizeof *node);
    *node = (Node){build(depth - 1), build(depth - 1), malloc(150 + next_random() % 100)};
    node->name[0] = 'a' + depth;
    return node;
}

static __attribute__((noinline)) void free_tree(Node *node)
{
    if (!node)
        return;
    free_tree(node->left);
    free_tree(node->right);
    free(node->name);
    free(node);
}

int main(void)
{
    Node *tree = build(14);
    printf("%c\n", tree->left->right->name[0]);
#ifndef FIXED
    free_tree(tree); /* WASTE */
#endif
}
