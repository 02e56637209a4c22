package command

const (
	dockerOptions = "-H|--host= --context= --config= --log-level= --tlscacert= --tlscert= " +
		"--tlskey= --connection= --url= --root= --runroot= --runtime= --storage-driver= --identity= " +
		"--namespace= --address= --env-file= --format= --filter= "
	composeOptions = dockerOptions + "--file= --project-name= --project-directory= --profile= " +
		"--ansi= --progress= --parallel= --in-pod= --dry-run "
	execOptions = "-e|--env= --env-file= -u|--user= -w|--workdir= --detach-keys= --index= "
	runOptions  = execOptions + "-v|--volume= -p|--publish= -l|--label= --name= --entrypoint= " +
		"--cap-add= --cap-drop= --pull= --network|--net= --mount= --platform= --add-host= " +
		"-h|--hostname= -m|--memory= --cpus= --gpus= --device= --dns= --expose= --link= --restart= " +
		"--security-opt= --shm-size= --tmpfs= --ulimit= --userns= --volumes-from= --group-add= " +
		"--ipc= --pid= --pod= --log-driver= --log-opt= --health-cmd= -a|--attach="
	kubeOptions = "-n|--namespace= --context= --kube-context= --kubeconfig= --cluster= --user= " +
		"--as= --as-group= -s|--server= --token= --request-timeout= --cache-dir= " +
		"--certificate-authority= --client-certificate= --client-key= --tls-server-name= --as-uid= " +
		"--username= --password= --kube-apiserver= --kube-token= --kube-as-user= --kube-ca-file= " +
		"--registry-config= --repository-config= -v|--v= -c|--container= -f|--filename~ "
	postgresOptions = "-h|--host= -p|--port= -U|--username= "
)

// services holds the clients of containers, other machines, clouds and databases.
var services = [...]program{
	{
		names: "docker podman nerdctl finch",
		options: dockerOptions + "-c= -l= -n= -f|--file= -e|--env= -v|--volume= --name= --network= " +
			"--platform= --build-arg= -t|--tag=",
		risky: "-o", traits: nested | alike | negatable,
	},
	{names: "docker:container", options: dockerOptions, traits: nested | negatable},
	{
		names:   "docker:rm docker:container:rm docker:container:remove docker:volume docker:system",
		options: dockerOptions + "-v|--volumes", traits: negatable,
	},
	{
		names: "docker:cp docker:container:cp docker-compose:cp kubectl:cp", options: kubeOptions,
		kind: copies,
	},
	{
		names: "docker-compose podman-compose docker:compose", options: composeOptions + "-f= -p=",
		traits: nested | alike | negatable,
	},
	{
		names:   "docker-compose:down docker-compose:rm",
		options: composeOptions + "-v|--volumes --rmi= -t|--timeout=",
		traits:  negatable | abbreviated,
	},
	{
		names: "docker:exec docker:container:exec docker-compose:exec", options: execOptions,
		operands: "=$", inert: "--help --dry-run", traits: remote,
	},
	{
		names: "docker:run docker:container:run docker-compose:run", options: runOptions,
		operands: "=$", inert: "--help --dry-run", traits: remote | ordered,
	},
	{
		names: "kubectl oc helm",
		options: kubeOptions + "-l|--selector= --field-selector= -o|--output= -k|--kustomize= " +
			"--grace-period= --timeout= --values< --from-env-file< --from-file~ --set=",
		risky: "--kubeconfig", traits: nested | alike | negatable,
	},
	{
		names: "kubectl:exec kubectl:rsh", options: kubeOptions + "--pod-running-timeout=",
		operands: "=$", traits: dashed | remote,
	},
	{names: "kubectl:run kubectl:debug", options: kubeOptions + "--image=", traits: dashed | remote},

	{
		names: "ssh",
		options: "-B= -b= -c= -D= -E> -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -P= -p= -Q= -R= -S= " +
			"-W= -w=",
		operands: "=$", inert: "-N -G -V -O -W", risky: "-o -F", traits: remote, kind: connects,
	},
	{names: "adb vagrant lxc incus multipass limactl", options: "-s=", traits: nested},
	{names: "adb:shell", operands: "$", traits: remote, kind: connects},
	{
		names: "ansible", traits: remote,
		options: "-a|--args! -m|--module-name= -i|--inventory= -u|--user= -l|--limit=",
	},
	{names: "vagrant:ssh", options: "-c|--command!", traits: remote},
	{
		names: "lxc:exec incus:exec multipass:exec limactl:shell", operands: "=$",
		traits: dashed | remote,
	},

	{
		names: "terraform tofu terragrunt",
		options: "-chdir|--working-dir|--terragrunt-working-dir/ -var= -var-file< -target= -out> " +
			"--log-level=",
		traits: oneDash | negatable,
	},
	{
		names: "pulumi", options: "-C|--cwd/ -s|--stack= --color= -v|--verbose= -y|--yes",
		traits: negatable,
	},
	{
		names:   "cdk aws-cdk cdktf",
		options: "-a|--app= -c|--context= --profile= -r|--role-arn= -o|--output> --require-approval=",
		traits:  negatable,
	},
	{
		names: "aws gcloud az gsutil bq",
		options: "--profile= --region= --project= --account= --configuration= --subscription= " +
			"-o|--output= --query= --format= --endpoint-url= --ca-bundle= --color= --cli-read-timeout= " +
			"--cli-connect-timeout= --verbosity= --impersonate-service-account= --exclude= --include= " +
			"--zone= --location= --filter= --cli-binary-format= --billing-project= --project_id= " +
			"--dataset_id=",
		operands: "~", traits: nested | negatable,
	},
	{
		names: "gcloud:compute fly:ssh", options: "--zone= --project= --filter= --format=",
		traits: nested,
	},
	{names: "gcloud:compute:ssh fly:ssh:console", options: "-C|--command!", traits: dashed | remote},
	{names: "bq:query", operands: "&"},
	{
		names: "fly flyctl", options: "-a|--app= -c|--config= -t|--access-token=",
		traits: nested | alike,
	},
	{names: "heroku", options: "-a|--app= -r|--remote= --confirm= -c|--command&", traits: nested},
	{
		names: "heroku:run", options: "-a|--app= -r|--remote= -e|--env= -s|--size= --type=",
		operands: "$", traits: remote, kind: connects,
	},

	{
		names: "psql pgcli usql",
		options: postgresOptions + "-c|--command& -d|--dbname= -f|--file< -v|--set|--variable= " +
			"-L|--log-file> -o|--output> -F|--field-separator= -P|--pset= -R|--record-separator= " +
			"-T|--table-attr=",
		traits: abbreviated,
	},
	{names: "dropdb createdb", options: postgresOptions + "--maintenance-db="},
	{
		names: "mysql mariadb mycli mysqlsh mysqladmin mariadb-admin",
		options: "-e|--execute& --init-command& -h|--host= -P|--port= -u|--user= -p|--password? " +
			"-D|--database= -S|--socket=",
		traits: abbreviated,
	},
	{
		names: "sqlite duckdb litecli",
		options: "-cmd|--cmd|-c|-s|-e& -init< -separator= -newline= -nullvalue= -vfs= -mmap= -maxsize= " +
			"-lookaside== -pagecache==",
		operands: "~&", traits: oneDash,
	},
	{
		names:   "clickhouse clickhouse-client sqlcmd snowsql snow",
		options: "-q|-Q|--query& -h|--host= -S= -U= -P= -d= -i<",
	},
	{names: "cockroach cqlsh trino", options: "-e|--execute& -u= -p= -k= --url= -f|--file<"},
	{
		names: "wrangler", options: "--command& --file< -e|--env= -c|--config= --env-file=",
		operands: "~",
	},
	{names: "turso", operands: "===&"},
	{
		names:    "prisma supabase typeorm wp wp:db supabase:db",
		options:  "--schema= --config= --workdir/ --db-url= --name= --env-file= --file< -d|--dataSource=",
		operands: "~", traits: nested | negatable,
	},
	{
		names: "typeorm:query wp:db:query supabase:db:query", options: "--db-url= -d|--dataSource=",
		operands: "&",
	},
	{
		names:   "mongosh mongo",
		options: "--eval& -u|--username= -p|--password= --host= --port= -f|--file<",
	},
	{
		names: "redis-cli valkey-cli keydb-cli",
		options: "-h= -p= -s= -a= -u= -n= -r= -i= -d= -D= -t= -X= --user= --pass= --sni= --cacert= " +
			"--cacertdir= --cert= --key= --pattern= --count= --rdb> --eval< --cluster==",
		operands: "&=", traits: ordered,
	},
}
