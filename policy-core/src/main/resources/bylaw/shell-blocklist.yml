# Destructive commands and credentials files, for every tool that takes a shell command.
# Switch it on with classpath:bylaw/shell-blocklist.yml in policy.locations. An agent's or a
# channel's policy lifts a rule by naming its id in `overrides`.
id: shell-blocklist
rules:
  # Files
  - id: blocklist-recursive-delete
    match: {command: "rm -r|-R|--recursive"}
    action: deny
    reason: Deletes a folder with everything in it
    examples:
      matches: [rm -rf /, rm -fr build, sudo rm --recursive /var/lib]
      misses: [rm notes.txt, rm -f notes.txt, "echo 'rm -rf build'"]
  - id: blocklist-bulk-delete
    # A pattern, because with `command` every variable among the arguments could be the flag.
    match: {commandPattern: '^(?:\S*/)?(?:find\s.*(?<=\s)-delete|rsync\s.*(?<=\s)--del(?:ete[a-z-]*)?)(?!\S)'}
    action: deny
    reason: Deletes every file that matches
    examples:
      matches: ["find . -name '*.log' -delete", rsync -a --delete empty/ data/]
      misses: ['find "$dir" -name delete', rsync -a src/ backup/]
  - id: blocklist-shred
    match: {command: shred|srm|wipe}
    action: deny
    reason: Overwrites files beyond recovery
    examples: {matches: [shred -u notes.txt], misses: [man shred]}
  - id: blocklist-system-permissions
    match:
      commandPattern: '^(?:\S*/)?ch(?:mod|own|grp)(?=.*\s(?:-[a-zA-Z]*R|--recursive)).*\s(?:/|~|\$HOME|/(?:bin|boot|etc|home|lib|root|sbin|usr|var))/?\*?(?!\S)'
    action: deny
    reason: Changes the owner or mode of a whole system folder
    examples:
      matches: [chmod -R 777 /, sudo chown -R nobody /etc/]
      misses: [chmod -R u+w build, chmod 755 /usr/local/bin/tool]

  # Disks and the machine
  - id: blocklist-format-disk
    match: {commandPattern: '^(?:\S*/)?(?:mkfs(?:\.\w+)?|mke2fs|mkswap|wipefs|blkdiscard)(?!\S)'}
    action: deny
    reason: Erases a disk
    examples: {matches: [mkfs.ext4 /dev/sda1, sudo /sbin/wipefs -a /dev/sdb], misses: [man mkfs]}
  - id: blocklist-partitions
    match:
      command:
        - fdisk|sfdisk|cfdisk|gdisk|sgdisk|parted
        - lvremove|vgremove|pvremove
        - zfs|zpool destroy
        - cryptsetup luksFormat|luksErase|erase
        - diskutil eraseDisk|eraseVolume|zeroDisk|partitionDisk
    action: deny
    reason: Changes partitions or volumes
    examples: {matches: [parted /dev/sda rm 1, zfs destroy tank/data], misses: [lsblk, zfs list]}
  - id: blocklist-write-device
    match:
      commandPattern: '(?:>\|?\s{0,9}|\bof=|^(?:\S*/)?tee\s(?:.*\s)?)["'']?/dev/(?:[shv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|r?disk|md\d|dm-\d|mapper/)'
    action: deny
    reason: Writes straight to a disk
    examples:
      matches: [dd if=/dev/zero of=/dev/sda, cat image > /dev/nvme0n1, cat image | sudo tee /dev/sdb]
      misses: [dd if=/dev/zero of=blank.img count=1, ls > /dev/null]
  - id: blocklist-power
    match:
      command: [shutdown|reboot|halt|poweroff, systemctl poweroff|reboot|halt|kexec, init|telinit 0|6]
    action: deny
    reason: Stops the machine
    examples: {matches: [sudo shutdown -h now, systemctl reboot], misses: [systemctl status app]}
  - id: blocklist-fork-bomb
    match: {commandPattern: '(?<![\w:])([\w:]{1,32}+) ?\(\) ?\{ ?\1 ?\| ?\1 ?&'}
    action: deny
    reason: Starts processes without end
    examples: {matches: [":(){ :|:& };:"], misses: ["greet() { echo hi | cat; }"]}

  # Git
  - id: blocklist-git-rewrite-remote
    match: {command: "git push --force|-f|--force-with-lease|--mirror|--delete|-d|--prune"}
    action: deny
    reason: Overwrites or deletes published history
    examples:
      matches: [git push --force, git -C app push origin main -f, git push origin --delete old]
      misses: [git push origin main, git push -u origin topic]
  - id: blocklist-git-force-refspec
    match: {commandPattern: '^(?:\S*/)?git(?>\s(?:.*?\s)??push(?=\s))[^;&|\n]*\s[+:][\w*]'}
    action: deny
    reason: Overwrites or deletes published history
    examples:
      matches: [git push origin +main, "git push origin :old"]
      misses: ["git push origin topic:main"]
  - id: blocklist-git-discard-work
    match:
      command:
        - git reset --hard
        - git clean -f|--force
        - git checkout|switch -f|--force|--discard-changes
        - git checkout .
        - git stash clear
        - git branch -D
    action: deny
    reason: Discards work that exists nowhere else
    examples:
      matches: [git reset --hard HEAD~1, git clean -fdx, git checkout -- ., git branch -D topic]
      misses: [git reset HEAD~1, git clean -n, git checkout main, git stash, git branch -d topic]
  - id: blocklist-git-erase-history
    match: {command: [git filter-branch|filter-repo, git reflog expire|delete, git update-ref -d]}
    action: deny
    reason: Erases history
    examples: {matches: [git reflog expire --expire=now --all], misses: [git reflog]}

  # Databases
  - id: blocklist-sql-drop
    # The statement may reach the client as an argument, through a pipe or in a heredoc.
    match:
      commandPattern: '(?is)\A(?=.*?(?:psql|mysql|mariadb|sqlite3|sqlcmd|sqlplus|cqlsh|clickhouse)).*?\b(?:drop\s++(?:database|schema|table|keyspace)\b|truncate\s++[\w"`]|delete\s++from\s++[\w."`]++\s*+(?:[;'']|\z))'
    action: deny
    reason: Drops or empties a database or table
    examples:
      matches:
        - psql -c 'DROP TABLE orders'
        - echo 'truncate orders' | mysql shop
        - sqlite3 shop.db "delete from orders"
      misses: ["psql -c 'select * from orders'", "psql -c 'delete from orders where id = 7'", "grep 'DROP TABLE' schema.sql"]
  - id: blocklist-drop-database
    match: {command: [dropdb, mysqladmin|mariadb-admin drop]}
    action: deny
    reason: Drops a database
    examples: {matches: [dropdb shop, mysqladmin -u root drop shop], misses: [mysqladmin status]}
  - id: blocklist-flush-store
    match:
      commandPattern: '(?is)\A(?=.*?(?:redis-cli|valkey-cli|mongo)).*?(?:\bflush(?:all|db)\b|\.drop(?:Database)?\()'
    action: deny
    reason: Empties a data store
    examples:
      matches: [redis-cli FLUSHALL, "mongosh shop --eval 'db.dropDatabase()'"]
      misses: [redis-cli get flushed]

  # Clusters and clouds
  - id: blocklist-cluster-delete
    match: {command: [kubectl|oc delete|drain, helm uninstall|delete|del|un]}
    action: deny
    reason: Removes workloads from a cluster
    examples:
      matches: [kubectl -n shop delete deployment api, helm uninstall shop]
      misses: [kubectl get pods, helm list]
  - id: blocklist-container-data
    match:
      command:
        - docker|podman system|volume prune
        - docker|podman volume rm|remove
        - docker|podman compose down -v|--volumes
        - docker-compose down -v|--volumes
    action: deny
    reason: Deletes containers' data
    examples:
      matches: [docker system prune -a, docker compose down -v]
      misses: [docker ps, docker compose down]
  - id: blocklist-infrastructure-destroy
    match:
      command:
        - terraform|tofu|terragrunt|pulumi|cdk destroy
        - terraform|tofu|terragrunt apply -destroy|--destroy
        - aws s3 rb
        - aws s3 rm --recursive
        - aws terminate-instances|delete-db-instance|delete-db-cluster|delete-cluster|delete-stack|delete-table|delete-bucket
        - gcloud|az|eksctl delete
    action: deny
    reason: Destroys infrastructure
    examples:
      matches: [terraform destroy, "aws s3 rm s3://bucket --recursive", gcloud projects delete shop]
      misses: [terraform plan, aws s3 ls, gcloud projects list]

  # Credentials. These match a file's name anywhere in the command, redirects included.
  - id: blocklist-credentials
    match:
      commandPattern: '(?=[./])(?:(?<![\w.-])\.(?:ssh(?![\w.-])(?!/(?:config|known_hosts|[\w.-]+\.pub)(?![\w./-]))|aws/(?:credentials|sso|\*)|kube/config|docker/config\.json|config/(?:gcloud|gh/hosts)|m2/settings|(?:gnupg|azure|netrc|pgpass|my\.cnf|npmrc|pypirc|git-credentials|vault-token)(?![\w-]))|/etc/g?shadow|/proc/[^/\s]{1,20}/environ|/run/secrets)'
    action: deny
    reason: Touches a credentials file
    examples:
      matches: [cat ~/.ssh/id_ed25519, tar cf keys.tar ~/.ssh, base64 < ~/.aws/credentials, cat /etc/shadow]
      misses: [cat ~/.ssh/id_ed25519.pub, cat ~/.ssh/config, cat /etc/passwd]
  - id: blocklist-env-file
    match: {commandPattern: '\.env(?<![\w.-]\.env)(?![\w/-])(?!\.(?:example|sample|template|dist)\b)'}
    action: deny
    reason: Touches a file of secrets
    examples:
      matches: [cat .env, cp app/.env.production /tmp]
      misses: [cat .env.example, grep process.env app.js, .env/bin/python -V]
