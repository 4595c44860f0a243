import type { SyntaxNode } from '@lezer/common';

/** A Lezer node with its text and children at hand, and without comments. */
export class PythonNode {
  readonly type: string;
  readonly from: number;
  readonly to: number;
  readonly children: readonly PythonNode[];

  constructor(
    node: SyntaxNode,
    readonly source: string,
  ) {
    this.type = node.name;
    this.from = node.from;
    this.to = node.to;
    const children: PythonNode[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (child.name !== 'Comment') children.push(new PythonNode(child, source));
    }
    this.children = children;
  }

  get text(): string {
    return this.source.slice(this.from, this.to);
  }

  /** The children between a pair of brackets. */
  get inner(): readonly PythonNode[] {
    return this.children.slice(1, -1);
  }

  child(type: string): PythonNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}

export type Nodes = readonly PythonNode[];

export function splitAt(nodes: Nodes, type: string): PythonNode[][] {
  const groups: PythonNode[][] = [[]];
  for (const node of nodes) {
    if (node.type === type) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}

export function commaSeparated(nodes: Nodes): PythonNode[][] {
  return splitAt(nodes, ',').filter((group) => group.length > 0);
}
