export const CLUSTERS = `
alter table clusters
  add key text unique,
  add name text,
  add check ((key is null) = (name is null));

alter table nodes
  add cluster_members text[],
  add constraint nodes_member_once unique (cluster_id, name_in_cluster);

alter table servers drop constraint servers_node;

alter table servers add constraint servers_node
  foreign key (node_id, cluster_id) references nodes (id, cluster_id) on update cascade;
`
